package dev.tarn.bench.flink;

import dev.tarn.bench.engine.Engine;
import dev.tarn.bench.worker.Stopwatch;
import dev.tarn.bench.worker.Worker;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

/// Runs scripts at parallelism 2, with heap state, object reuse and mini-batches of one second.
public final class FlinkWorker implements Worker {
    /// Static, because Flink serializes its sources.
    static final Stopwatch STOPWATCH = new Stopwatch();

    private static final String PROPERTY_PREFIX = "flink.";
    private static final Pattern SET = Pattern.compile("SET '(.+)' = '(.*)'");
    private static final Map<String, String> SETTINGS =
            Map.ofEntries(
                    Map.entry("execution.target", "local"),
                    Map.entry("parallelism.default", Integer.toString(Engine.THREADS)),
                    Map.entry("state.backend.type", "hashmap"),
                    Map.entry("pipeline.object-reuse", "true"),
                    Map.entry("table.exec.mini-batch.enabled", "true"),
                    Map.entry("table.exec.mini-batch.allow-latency", "1 s"),
                    Map.entry("table.exec.mini-batch.size", "50000"),
                    // Windows buffer their rows there, and a MiniCluster has little by default.
                    Map.entry("taskmanager.memory.managed.size", "512m"),
                    Map.entry("jobmanager.bind-host", "127.0.0.1"),
                    Map.entry("taskmanager.bind-host", "127.0.0.1"),
                    Map.entry("rest.bind-address", "127.0.0.1"));

    private final Cluster cluster;

    private FlinkWorker(Cluster cluster) {
        this.cluster = cluster;
    }

    public static void main(String[] arguments) throws Exception {
        Cluster cluster = Cluster.start(configuration());
        try {
            new FlinkWorker(cluster).serve(STOPWATCH);
        } finally {
            cluster.miniCluster().closeAsync().join();
        }
    }

    @Override
    public void run(List<String> statements, Path scratch)
            throws ExecutionException, InterruptedException {
        TableEnvironment tables =
                StreamTableEnvironment.create(
                        new StreamExecutionEnvironment(
                                cluster, configuration(), getClass().getClassLoader()),
                        EnvironmentSettings.newInstance()
                                .withConfiguration(configuration())
                                .build());
        for (String sql : statements) {
            Matcher setting = SET.matcher(sql);
            if (setting.matches()) {
                tables.getConfig().set(setting.group(1), setting.group(2));
            } else {
                tables.executeSql(sql).await();
            }
        }
        STOPWATCH.stop();
    }

    private static Configuration configuration() {
        Configuration configuration = Configuration.fromMap(SETTINGS);
        for (String name : System.getProperties().stringPropertyNames()) {
            if (name.startsWith(PROPERTY_PREFIX)) {
                configuration.setString(
                        name.substring(PROPERTY_PREFIX.length()), System.getProperty(name));
            }
        }
        return configuration;
    }
}
