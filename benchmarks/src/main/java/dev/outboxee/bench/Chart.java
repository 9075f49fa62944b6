package dev.outboxee.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;

/** Bars for the manual, each group on its own scale. */
final class Chart {
    private final StringBuilder shapes = new StringBuilder();
    private int y;

    void add(String title, Map<String, Double> rates) {
        y += 32;
        shapes.append(String.format(Locale.ROOT, "<text x=\"16\" y=\"%d\" font-weight=\"bold\">%s</text>%n", y, title));
        String colour = "#3557d4";
        for (Map.Entry<String, Double> rate : rates.entrySet()) {
            y += 22;
            long width = Math.round(440 * rate.getValue() / Collections.max(rates.values()));
            shapes.append(String.format(
                    Locale.ROOT,
                    "<text x=\"16\" y=\"%1$d\">%2$s</text><rect x=\"140\" y=\"%3$d\" width=\"%4$d\" height=\"16\" fill=\"%5$s\"/><text x=\"%6$d\" y=\"%1$d\">%7$,.0f/s</text>%n",
                    y,
                    rate.getKey(),
                    y - 13,
                    width,
                    colour,
                    148 + width,
                    rate.getValue()));
            colour = "#aab1c4";
        }
    }

    void write(Path file) throws IOException {
        Files.writeString(file, String.format(Locale.ROOT, """
                <svg xmlns="http://www.w3.org/2000/svg" width="660" height="%d" font-family="sans-serif" font-size="13">
                <rect width="100%%" height="100%%" fill="#fff"/>
                %s</svg>
                """, y + 20, shapes));
    }
}
