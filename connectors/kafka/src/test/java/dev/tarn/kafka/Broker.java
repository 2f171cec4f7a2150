package dev.tarn.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/// A real broker on loopback, in a JVM of its own.
final class Broker implements AutoCloseable {
    static final String PASSWORD = "open sesame";

    final String address = freeAddress();
    final String loginAddress = freeAddress();
    final Admin admin;
    private final Path folder = Files.createTempDirectory("tarn-kafka");
    private final KafkaProducer<String, String> producer;
    private Process process;

    /// Gives all tests the same broker.
    static final class Shared implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Broker.class;
        }

        @Override
        public Broker resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot()
                    .getStore(ExtensionContext.Namespace.GLOBAL)
                    .computeIfAbsent(Broker.class);
        }
    }

    Broker() throws Exception {
        Files.writeString(
                folder.resolve("settings"),
                """
                process.roles=broker,controller
                node.id=1
                controller.quorum.voters=1@%3$s
                listeners=PLAINTEXT://%1$s,SASL_PLAINTEXT://%2$s,CONTROLLER://%3$s
                listener.security.protocol.map=\
                PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
                controller.listener.names=CONTROLLER
                sasl.enabled.mechanisms=PLAIN
                listener.name.sasl_plaintext.plain.sasl.jaas.config=\
                org.apache.kafka.common.security.plain.PlainLoginModule required user_tarn="%4$s";
                log.dirs=%5$s
                auto.create.topics.enable=false
                log.cleaner.dedupe.buffer.size=2097152
                log.retention.ms=-1
                offsets.topic.num.partitions=1
                offsets.topic.replication.factor=1
                transaction.state.log.num.partitions=1
                transaction.state.log.replication.factor=1
                transaction.state.log.min.isr=1
                """
                        .formatted(
                                address,
                                loginAddress,
                                freeAddress(),
                                PASSWORD,
                                folder.resolve("data")));
        admin = Admin.create(Map.of("bootstrap.servers", address));
        start();
        producer = newProducer(Map.of());
    }

    public static void main(String[] settings) throws IOException {
        String[] format = {
            "format", "--ignore-formatted", "-t", "dGFybi10ZXN0LWNsdXN0ZQ", "-c", settings[0]
        };
        kafka.tools.StorageTool.execute(format, System.out);
        Thread.ofPlatform().start(() -> kafka.Kafka.main(settings));
        System.in.readAllBytes();
        System.exit(0);
    }

    static String freeAddress() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
            return "127.0.0.1:" + socket.getLocalPort();
        }
    }

    void start() throws Exception {
        process =
                Child.java(
                                Child.CLASS_PATH,
                                Broker.class.getName(),
                                folder.resolve("settings").toString())
                        .redirectOutput(folder.resolve("log").toFile())
                        .start();
        Eventually.holds(() -> {
            if (!process.isAlive()) {
                throw new IllegalStateException(Files.readString(folder.resolve("log")));
            }
            var briefly = new DescribeClusterOptions().timeoutMs(1000);
            assertThat(admin.describeCluster(briefly).nodes().get()).isNotEmpty();
        });
    }

    void stop() throws IOException, InterruptedException {
        process.getOutputStream().close();
        process.waitFor();
    }

    void createTopic(String name, int partitionCount) throws Exception {
        admin.createTopics(List.of(new NewTopic(name, partitionCount, (short) 1))).all().get();
        Eventually.holds(() ->
                admin.listOffsets(Map.of(new TopicPartition(name, 0), OffsetSpec.latest()))
                        .all()
                        .get());
    }

    KafkaProducer<String, String> newProducer(Map<String, Object> more) {
        Map<String, Object> settings = new HashMap<>(more);
        settings.put("bootstrap.servers", address);
        return new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
    }

    void send(ProducerRecord<String, String> record) throws Exception {
        producer.send(record).get();
    }

    void send(String topic, int partition, String... values) throws Exception {
        for (String value : values) {
            send(new ProducerRecord<>(topic, partition, null, value));
        }
    }

    /// The committed messages of a topic.
    List<ConsumerRecord<String, String>> records(String topic) {
        Map<String, Object> settings =
                Map.of(
                        "bootstrap.servers",
                        address,
                        "isolation.level",
                        "read_committed",
                        "fetch.max.wait.ms",
                        10);
        try (var consumer =
                new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            List<TopicPartition> partitions =
                    consumer.partitionsFor(topic).stream()
                            .map(each -> new TopicPartition(topic, each.partition()))
                            .toList();
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            List<ConsumerRecord<String, String>> records = new ArrayList<>();
            while (partitions.stream().anyMatch(each -> consumer.position(each) < ends.get(each))) {
                consumer.poll(Duration.ofMillis(50)).forEach(records::add);
            }
            return records;
        }
    }

    List<String> values(String topic) {
        return records(topic).stream().map(ConsumerRecord::value).toList();
    }

    @Override
    public void close() throws IOException {
        producer.close(Duration.ZERO);
        admin.close(Duration.ZERO);
        process.destroyForcibly().onExit().join();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
