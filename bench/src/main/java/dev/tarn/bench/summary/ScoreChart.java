package dev.tarn.bench.summary;

import dev.tarn.bench.measure.Markdown;
import java.util.List;
import java.util.Locale;

/// Draws ratios as bars on a logarithmic scale, so that twice as fast is as long as twice as slow.
public final class ScoreChart {
    private static final int WIDTH = 760;
    private static final int TOP = 64;
    private static final int ROW_HEIGHT = 26;
    private static final int LEVEL_X = 540;
    private static final int DOUBLING_WIDTH = 80;
    private static final double MOST_DOUBLINGS_LEFT = 3;
    private static final double MOST_DOUBLINGS_RIGHT = 2.2;

    private ScoreChart() {}

    public static String svg(List<Scoreboard.Score> scores) {
        int bottom = TOP + ROW_HEIGHT * scores.size();
        var rows = new StringBuilder();
        for (int index = 0; index < scores.size(); index++) {
            rows.append(row(scores.get(index), TOP + ROW_HEIGHT * index));
        }
        return String.format(
                Locale.ROOT,
                """
                <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %1$d %2$d" width="%1$d" font-family="sans-serif" font-size="13" fill="#1f2933">
                <rect width="100%%" height="100%%" rx="6" fill="white"/>
                <text x="16" y="26" font-size="15" font-weight="bold">Tarn over the better of DuckDB and ClickHouse, on two threads</text>
                <text x="%3$d" y="52" dx="-8" text-anchor="end" fill="#0b7a75">Tarn is ahead</text>
                <text x="%3$d" y="52" dx="8" fill="#b4532a">Tarn is behind</text>
                %4$s<path d="M%3$d 40V%5$d" stroke="#52606d"/>
                </svg>
                """,
                WIDTH,
                bottom + 12,
                LEVEL_X,
                rows,
                bottom);
    }

    private static String row(Scoreboard.Score score, int top) {
        double doublings =
                Math.clamp(
                        Math.log(score.ratio()) / Math.log(2),
                        -MOST_DOUBLINGS_LEFT,
                        MOST_DOUBLINGS_RIGHT);
        long end = LEVEL_X + Math.round(DOUBLING_WIDTH * doublings);
        boolean isAhead = score.ratio() < 1;
        return String.format(
                Locale.ROOT,
                """
                <text x="16" y="%1$d">%2$s</text>
                <path d="M%3$d %4$dH%5$d" stroke="%6$s" stroke-width="16"/>
                <text x="%5$d" y="%1$d" dx="%7$d" text-anchor="%8$s">%9$s</text>
                """,
                top + 17,
                score.work(),
                LEVEL_X,
                top + 12,
                end,
                isAhead ? "#0b7a75" : "#b4532a",
                isAhead ? -6 : 6,
                isAhead ? "end" : "start",
                Markdown.number(score.ratio()));
    }
}
