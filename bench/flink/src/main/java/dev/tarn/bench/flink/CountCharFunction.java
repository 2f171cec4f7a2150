package dev.tarn.bench.flink;

import dev.tarn.bench.worker.CountChar;
import org.apache.flink.table.functions.ScalarFunction;

/// [CountChar], as Flink takes a function.
public final class CountCharFunction extends ScalarFunction {
    private static final long serialVersionUID = 1;

    public long eval(String text, String character) {
        return CountChar.eval(text, character);
    }
}
