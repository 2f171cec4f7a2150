package dev.tarn.bench.stream;

/// An engine that runs streams.
enum Contender {
    TARN("Tarn", "dev.tarn.bench.worker.TarnWorker", "dev.tarn.bench.worker.CountChar"),
    FLINK("Flink", "dev.tarn.bench.flink.FlinkWorker", "dev.tarn.bench.flink.CountCharFunction");

    final String title;
    final String mainClass;
    final String countCharClass;

    Contender(String title, String mainClass, String countCharClass) {
        this.title = title;
        this.mainClass = mainClass;
        this.countCharClass = countCharClass;
    }

    /// Neither engine sees the other's libraries. `bench/run` says where Flink's are.
    String classPath() {
        return System.getProperty(this == TARN ? "java.class.path" : "tarn.bench.flink", "");
    }
}
