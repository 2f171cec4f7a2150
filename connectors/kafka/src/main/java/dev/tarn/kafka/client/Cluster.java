package dev.tarn.kafka.client;

import dev.tarn.connector.option.Options;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.Secrets;
import dev.tarn.error.SqlError;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/// The brokers of a table, and the settings of the clients that talk to them.
public final class Cluster {
    private static final String PREFIX = "properties.";
    private static final String SERVERS = "bootstrap.servers";
    private static final String TIMEOUT = "default.api.timeout.ms";
    private static final String JAAS = "sasl.jaas.config";
    private static final long DEFAULT_TIMEOUT_MILLIS = 20_000;

    /// Where Flink's jar has Kafka's classes, and so where its users look for a login module.
    private static final String FLINK_SHADE = "org.apache.flink.kafka.shaded.";

    private final Map<String, String> given = new HashMap<>();
    private final String servers;
    private final long timeoutMillis;
    private final IsolationLevel isolation;

    public Cluster(Options options) {
        for (String name : options.under(PREFIX).names()) {
            given.put(name.toLowerCase(Locale.ROOT), options.text(PREFIX + name).orElseThrow());
        }
        servers = property(SERVERS).orElseThrow(() -> options.missing(PREFIX + SERVERS));
        timeoutMillis =
                options.integer(PREFIX + TIMEOUT, 1, Integer.MAX_VALUE)
                        .orElse(DEFAULT_TIMEOUT_MILLIS);
        isolation =
                options.parsed(
                                PREFIX + "isolation.level",
                                "read_committed or read_uncommitted",
                                level -> IsolationLevel.valueOf(level.toUpperCase(Locale.ROOT)))
                        .orElse(IsolationLevel.READ_COMMITTED);
        if (given.containsKey("transactional.id")) {
            throw SqlError.unsupported("the option \"properties.transactional.id\"")
                    .withHint("set 'sink.transactional-id-prefix'");
        }
    }

    public Optional<String> property(String name) {
        return Optional.ofNullable(given.get(name));
    }

    public Optional<String> group() {
        return property("group.id");
    }

    public IsolationLevel isolation() {
        return isolation;
    }

    Map<String, Object> adminSettings() {
        Map<String, Object> settings = settings();
        // It refuses to give one request more time than a whole call has.
        settings.put("request.timeout.ms", Long.toString(timeoutMillis));
        return settings;
    }

    Map<String, Object> consumerSettings(Optional<String> group, int pollRecords) {
        Map<String, Object> settings = settings();
        settings.keySet().removeAll(Set.of("group.id", "group.instance.id"));
        group.ifPresent(name -> settings.put("group.id", name));
        settings.put("enable.auto.commit", false);
        settings.put("allow.auto.create.topics", false);
        settings.put("isolation.level", isolation.toString());
        // Any other policy would pass over deleted messages without a word.
        settings.put("auto.offset.reset", "none");
        settings.putIfAbsent("max.poll.records", pollRecords);
        return settings;
    }

    Map<String, Object> producerSettings() {
        Map<String, Object> settings = settings();
        settings.putIfAbsent("max.block.ms", timeoutMillis);
        return settings;
    }

    /// The error has no cause, whose message might hold a secret.
    ///
    /// @param attempt such as `read topic orders`
    public SqlError failure(String attempt, Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String reason =
                switch (root) {
                    case org.apache.kafka.common.errors.TimeoutException _ ->
                            "no answer came in time";
                    case UnknownTopicOrPartitionException _ -> "there is no such topic";
                    default -> withoutSecrets(Objects.toString(root.getMessage(), root.toString()));
                };
        return SqlError.of(
                ErrorCode.IO_FAILURE, "cannot %s in Kafka at %s: %s", attempt, servers, reason);
    }

    private Map<String, Object> settings() {
        Map<String, Object> settings = new HashMap<>(given);
        settings.putAll(secrets());
        settings.put(TIMEOUT, Long.toString(timeoutMillis));
        settings.putIfAbsent("enable.metrics.push", false);
        return settings;
    }

    private Map<String, String> secrets() {
        Map<String, String> secrets = new HashMap<>(given);
        secrets.keySet().removeIf(name -> !Secrets.isSecret(name));
        secrets.replaceAll((_, value) -> Secrets.resolve(value));
        secrets.computeIfPresent(JAAS, (_, login) -> login.replace(FLINK_SHADE, ""));
        return secrets;
    }

    private String withoutSecrets(String message) {
        // The parser of logins quotes the word at which it stopped, which may be of a password.
        if (given.containsKey(JAAS) && message.contains("JAAS")) {
            return "'properties.sasl.jaas.config' must be like: LoginModule required"
                    + " name=\"value\";";
        }
        String clean = message;
        for (String secret : secrets().values()) {
            clean = secret.isEmpty() ? clean : clean.replace(secret, Secrets.HIDDEN);
        }
        return clean;
    }
}
