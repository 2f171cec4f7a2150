package dev.tarn.bench.worker;

/// Nexmark's `count_char`.
public final class CountChar {
    private CountChar() {}

    public static long eval(String text, String character) {
        char wanted = character.charAt(0);
        long count = 0;
        for (int index = 0; index < text.length(); index++) {
            count += text.charAt(index) == wanted ? 1 : 0;
        }
        return count;
    }
}
