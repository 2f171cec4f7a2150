package dev.tarn.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.spi.ToolProvider;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.Test;

class FailureTest extends KafkaCase {
    private static final String SHORT_WAIT = "properties.default.api.timeout.ms=500";
    private static final String LOGIN =
            "org.apache.flink.kafka.shaded.org.apache.kafka.common.security.plain.PlainLoginModule"
                    + " required username=\"tarn\" password=";

    @Test
    void namesAWrongOption() throws SQLException {
        assertRefuses("n INT", "needs the option \"value.format\"", EARLIEST);
        assertRefuses("n INT", "needs the option \"properties.group.id\"", CSV);
        assertRefuses("n INT", "\"scan.startup.mod\"", CSV, "scan.startup.mod=latest-offset");
        assertRefuses("n INT", "one of earliest-offset", CSV, "scan.startup.mode=first");
        assertRefuses(
                "n INT", "\"scan.startup.timestamp-millis\"", CSV, "scan.startup.mode=timestamp");
        assertRefuses(
                "n INT", "like partition:0,offset:42", CSV, "scan.startup.specific-offsets=0:42");
        assertRefuses("n INT", "a regular expression", CSV, "topic-pattern=(");
        assertRefuses("n INT", "names of topics", CSV, "topic=a,b");
        assertRefuses("n INT", "no stored column \"m\"", CSV, "key.format=csv", "key.fields=m");
        assertRefuses("n INT", "the partitioner 'my.Own'", CSV, "sink.partitioner=my.Own");
        assertRefuses("n INT", "needs a PRIMARY KEY", "connector=upsert-kafka");
        assertRefuses("n INT PRIMARY KEY NOT ENFORCED", "cannot have a PRIMARY KEY", CSV);
        assertRefuses("n INT, m INT METADATA", "no metadata 'm'", CSV, EARLIEST);

        define("t", "n INT, `offset` INT METADATA", CSV);
        assertFails("INSERT INTO t VALUES (1, 2)", "writing the METADATA column \"offset\"");
        define("t", "n INT", CSV);
        run("BEGIN");
        assertFails("INSERT INTO t VALUES (1)", "no rollback");
        run("ROLLBACK");
        define("t", "n INT", CSV, "topic=a;b");
        assertFails("INSERT INTO t VALUES (1)", "writing to topics a, b");
    }

    @Test
    void namesAMissingTopic() throws SQLException {
        define("missing", "n INT", CSV, EARLIEST, "properties.max.block.ms=1500");
        String place = "topic missing in Kafka at " + broker.address + ": there is no such topic";
        assertFails("SELECT * FROM missing", "cannot read " + place);
        assertFails("INSERT INTO missing VALUES (1)", "cannot write to " + place);
    }

    @Test
    void showsAndCancelsAWaitForBrokersThatDoNotAnswer() throws Exception {
        try (var silent = new ServerSocket(0, 50, InetAddress.ofLiteral("127.0.0.1"))) {
            String servers = "properties.bootstrap.servers=127.0.0.1:" + silent.getLocalPort();
            define("t", "n INT", CSV, EARLIEST, servers, SHORT_WAIT);
            assertFails("INSERT INTO t VALUES (1)", "no answer came in time");
            run("CREATE TABLE kept (n INT)", "CREATE JOB j AS INSERT INTO kept SELECT n FROM t");
            awaitJobError("no answer came in time");

            define(
                    "u",
                    "n INT",
                    CSV,
                    EARLIEST,
                    servers,
                    "properties.default.api.timeout.ms=3600000");
            for (String sql :
                    List.of("INSERT INTO u VALUES (1)", "INSERT INTO kept SELECT n FROM u")) {
                try (Statement statement = connection.createStatement()) {
                    statement.setQueryTimeout(1);
                    assertThatThrownBy(() -> statement.execute(sql))
                            .isInstanceOf(SQLTimeoutException.class);
                }
            }
        }
    }

    @Test
    void keepsPasswordsOutOfErrors() throws SQLException {
        Map<String, String> errors =
                Map.of(
                        "\"not hunter2\";",
                        "Authentication failed",
                        "not hunter2;",
                        "'properties.sasl.jaas.config' must be like");
        for (Map.Entry<String, String> error : errors.entrySet()) {
            run("DROP TABLE IF EXISTS guarded", guarded(LOGIN + error.getKey()));
            assertThatThrownBy(() -> rows("SELECT * FROM guarded"))
                    .hasMessageContaining(error.getValue())
                    .satisfies(failure ->
                            assertThat(Throwables.getStackTrace(failure))
                                    .doesNotContain("hunter2"));
        }
        define(
                "t",
                "n INT",
                "properties.ssl.keystore.key=hunter2",
                "properties.sasl.jaas.config=" + LOGIN + "hunter2;");
        assertThat(rows("SHOW CREATE TABLE t"))
                .singleElement()
                .asString()
                .doesNotContain("hunter2");
    }

    /// The launcher keeps connectors off the class path, where Kafka would look for a login module.
    @Test
    void logsInFromTheFolderOfConnectorsAndPrintsNothing() throws Exception {
        broker.createTopic("guarded", 1);
        Path jars = Files.createDirectory(folder.resolve("connectors"));
        List<String> classPath = new ArrayList<>();
        for (String entry : Child.CLASS_PATH.split(File.pathSeparator, -1)) {
            Path path = Path.of(entry);
            Path jar = jars.resolve(UUID.randomUUID() + ".jar");
            if (path.getFileName().toString().matches("(kafka-clients|slf4j).*\\.jar")) {
                Files.copy(path, jar);
            } else if (Files.exists(path.resolve("dev/tarn/kafka/KafkaModule.class"))) {
                ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(System.out, System.err, "cf", jar.toString(), "-C", entry, ".");
            } else {
                classPath.add(entry);
            }
        }
        ProcessBuilder command =
                Child.java(
                        String.join(File.pathSeparator, classPath),
                        "-Dtarn.connectors=" + jars,
                        Child.class.getName(),
                        "jdbc:tarn:?dialect=flink",
                        guarded("env:LOGIN"),
                        "INSERT INTO guarded VALUES (1)",
                        "INSERT INTO guarded SELECT n + 1 FROM guarded");
        command.environment().put("LOGIN", LOGIN + '"' + Broker.PASSWORD + "\";");
        Process child = command.start();
        child.getOutputStream().close();
        assertThat(child.inputReader().lines()).isEmpty();
        assertThat(child.waitFor()).isZero();
        Eventually.holds(() -> assertThat(broker.values("guarded")).containsExactly("1", "2"));
    }

    private String guarded(String login) {
        return definition(
                "guarded",
                "n INT",
                CSV,
                EARLIEST,
                BOUNDED,
                "properties.bootstrap.servers=" + broker.loginAddress,
                "properties.security.protocol=SASL_PLAINTEXT",
                "properties.sasl.mechanism=PLAIN",
                "properties.sasl.jaas.config=" + login);
    }

    private void assertRefuses(String columns, String message, String... options)
            throws SQLException {
        define("t", columns, options);
        assertFails("SELECT * FROM t", message);
    }
}
