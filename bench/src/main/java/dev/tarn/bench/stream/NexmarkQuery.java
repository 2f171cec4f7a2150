package dev.tarn.bench.stream;

import dev.tarn.bench.auctions.Generator;
import dev.tarn.bench.auctions.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// One of Nexmark's queries, with the table and views that it reads.
record NexmarkQuery(String name, String text) {
    private static final Pattern FILE_NAME = Pattern.compile("(q\\d+)\\.sql");
    private static final Pattern BLACKHOLE = Pattern.compile("'connector'\\s*=\\s*'blackhole'");
    private static final Pattern WINDOW_BY_CLOCK = Pattern.compile("DESCRIPTOR\\(p_time\\)");
    private static final int SIDE_INPUT_ROWS = 10_000;

    /// Long enough for a window of ten seconds to close, and for a mini-batch after it.
    private static final int LINGER_SECONDS = 12;

    static List<NexmarkQuery> readAll(Path folder) throws IOException {
        String tables =
                "SET 'execution.runtime-mode' = 'streaming';\n%s\n%s\n"
                        .formatted(
                                Files.readString(folder.resolve("ddl_gen.sql")),
                                Files.readString(folder.resolve("ddl_views.sql")));
        List<NexmarkQuery> queries = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                Matcher name = FILE_NAME.matcher(file.getFileName().toString());
                if (name.matches()) {
                    queries.add(new NexmarkQuery(name.group(1), tables + Files.readString(file)));
                }
            }
        }
        queries.sort(Comparator.comparing(query -> Integer.valueOf(query.name.substring(1))));
        return queries;
    }

    /// Runs it into its own sink.
    WorkerProcess.Times time(WorkerProcess worker, Traffic traffic) throws IOException, JobFailure {
        return worker.run(script(worker, traffic, 0));
    }

    /// Runs it into a sink that keeps its rows. Where it writes files, those are read back.
    NetRows result(WorkerProcess worker, Traffic traffic) throws IOException, JobFailure {
        // Flink drops a window of processing time that is open when the input ends.
        int lingerSeconds = WINDOW_BY_CLOCK.matcher(text).find() ? LINGER_SECONDS : 0;
        String script = script(worker, traffic, lingerSeconds);
        Path kept = worker.emptied("kept");
        Matcher sink = BLACKHOLE.matcher(script);
        worker.run(
                sink.find()
                        ? sink.replaceFirst(Matcher.quoteReplacement(NetRows.connector(kept)))
                        : script + readingBack(kept));
        return NetRows.read(kept);
    }

    private String readingBack(Path kept) {
        return """

        CREATE TABLE kept WITH (%s) LIKE nexmark_%s (EXCLUDING ALL);
        INSERT INTO kept SELECT * FROM nexmark_%s;
        """
                .formatted(NetRows.connector(kept), name, name);
    }

    private String script(WorkerProcess worker, Traffic traffic, int lingerSeconds)
            throws IOException {
        Path files = worker.emptied("files");
        Files.write(
                Files.createDirectory(files.resolve("data")).resolve("side_input.txt"),
                IntStream.range(0, SIDE_INPUT_ROWS).mapToObj(key -> key + "," + key).toList());
        String source =
                "'connector' = 'nexmark', 'seed' = '%d', 'linger-seconds' = '%d'"
                        .formatted(traffic.seed(), lingerSeconds);
        return text.replace("'connector' = 'nexmark'", source)
                .replace("${TPS}", Long.toString(traffic.eventsPerSecond()))
                .replace("${EVENTS_NUM}", Long.toString(traffic.eventCount()))
                .replace("${PERSON_PROPORTION}", Integer.toString(Generator.PEOPLE_PER_ROUND))
                .replace("${AUCTION_PROPORTION}", Integer.toString(Generator.AUCTIONS_PER_ROUND))
                .replace("${BID_PROPORTION}", Integer.toString(Generator.BIDS_PER_ROUND))
                .replace("${NEXMARK_TABLE}", "datagen")
                .replace("${NEXMARK_DIR}", files.toString())
                .replace("${FLINK_HOME}", files.toString())
                .replace("${SUBMIT_TIME}", "run")
                .replace(
                        "com.github.nexmark.flink.udf.CountChar",
                        worker.contender().countCharClass);
    }
}
