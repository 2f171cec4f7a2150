package dev.tarn.cli;

import dev.tarn.cli.format.Format;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.ParseException;

/// The command line.
record Options(
        Optional<Path> folder,
        Optional<String> dialect,
        String format,
        Map<String, String> settings,
        Map<String, String> hiveVariables,
        Map<String, String> hiveSettings,
        List<String> statements,
        List<String> files,
        boolean version,
        boolean help) {
    static final String USAGE =
            """
            Usage: tarn [OPTION]... [-e SQL | FILE...]
                   tarn check --db DIR
                   tarn classpath

            Runs SQL from arguments, files or a pipe. With none, opens the shell.
            `tarn check` verifies a database, and names what is damaged.
            `tarn classpath` prints the class path of the JDBC driver.

              FILE                   A script in UTF-8; - is the standard input.
              -e SQL                 Statements to run. May be repeated.
              --db DIR               The database's folder, made if it is missing. Without it,
                                     the database is temporary.
              --dialect D            tarn (the default), hive, clickhouse or flink.
              --format F             %s.
              --set NAME=VALUE       A setting, such as threads=4. May be repeated.
              --hivevar NAME=VALUE   A variable of the hive dialect, for ${NAME}. May be
                                     repeated. -d and --define are the same.
              --hiveconf NAME=VALUE  The same for ${hiveconf:NAME}, or one of Hive's settings.
              --version              Prints the version.
              -h, --help             Prints this help.

            Exit status: 0, 1 for a failed statement or damage, 2 for wrong usage.\
            """
                    .formatted(Format.NAMES);

    static Options parse(String[] arguments) throws WrongUsage {
        CommandLine line = read(arguments);

        return new Options(
                single(line, "db").map(Path::of),
                single(line, "dialect"),
                single(line, "format").orElse(Format.TABLE.toString()),
                pairs(line, "set"),
                pairs(line, "define", "hivevar"),
                pairs(line, "hiveconf"),
                all(line, "e"),
                line.getArgList(),
                line.hasOption("version"),
                line.hasOption("help"));
    }

    private static CommandLine read(String[] arguments) throws WrongUsage {
        var known = new org.apache.commons.cli.Options();
        for (String name : List.of("db", "dialect", "format", "set", "hivevar", "hiveconf")) {
            known.addOption(Option.builder().longOpt(name).hasArg().get());
        }
        known.addOption(Option.builder("d").longOpt("define").hasArg().get())
                .addOption(Option.builder("e").hasArg().get())
                .addOption(Option.builder().longOpt("version").get())
                .addOption(Option.builder("h").longOpt("help").get());
        try {
            return DefaultParser.builder()
                    .setAllowPartialMatching(false)
                    .setStripLeadingAndTrailingQuotes(false)
                    .get()
                    .parse(known, arguments);
        } catch (ParseException wrong) {
            throw new WrongUsage(String.valueOf(wrong.getMessage()));
        }
    }

    private static List<String> all(CommandLine line, String name) {
        return List.of(Objects.requireNonNullElse(line.getOptionValues(name), new String[0]));
    }

    private static Optional<String> single(CommandLine line, String name) throws WrongUsage {
        List<String> values = all(line, name);
        if (values.size() > 1) {
            throw new WrongUsage("--" + name + " may be given only once");
        }
        return values.stream().findFirst();
    }

    /// Of several with one name the last counts, whichever of the options gave it.
    private static Map<String, String> pairs(CommandLine line, String... names) throws WrongUsage {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (Option option : line.getOptions()) {
            if (option.hasLongOpt() && List.of(names).contains(option.getLongOpt())) {
                String[] parts = option.getValue().split("=", 2);
                if (parts.length < 2) {
                    throw new WrongUsage(
                            "--%s takes NAME=VALUE, not '%s'"
                                    .formatted(option.getLongOpt(), option.getValue()));
                }
                pairs.put(parts[0], parts[1]);
            }
        }
        return pairs;
    }
}
