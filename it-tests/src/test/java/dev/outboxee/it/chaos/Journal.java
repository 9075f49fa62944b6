package dev.outboxee.it.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One file that every process appends whole lines to, unbuffered: it gives one order, and survives {@code kill -9}. */
final class Journal {
    enum Kind {
        START,
        DONE,
        FAILED,
        /** A fault is about to hit the process, or with {@link #EVERYONE} the database. */
        FAULT,
        /** The process has died. */
        DEAD,
        /** The process, or the database, is about to go on. */
        MENDED
    }

    static final long EVERYONE = 0;

    record Line(Kind kind, long millis, long process, long thread, String destination, long entry) {}

    private final Path file;
    private final FileOutputStream out;

    Journal(Path file) {
        this.file = file;
        try {
            out = new FileOutputStream(file.toFile(), true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void write(Kind kind, String destination, long entry) {
        write(kind, ProcessHandle.current().pid(), destination, entry);
    }

    void write(Kind kind, long process) {
        write(kind, process, "-", 0);
    }

    List<Line> read() throws IOException {
        return parse(Files.readAllLines(file));
    }

    /** The last few hundred lines. */
    List<Line> tail() throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(Math.max(0, Files.size(file) - 20_000));
            List<String> lines = new String(in.readAllBytes(), UTF_8).lines().toList();
            // Either end may be part of a line.
            return lines.size() < 3 ? List.of() : parse(lines.subList(1, lines.size() - 1));
        }
    }

    private static List<Line> parse(List<String> lines) {
        return lines.stream()
                .map(line -> line.split(" ", -1))
                .map(words -> new Line(
                        Kind.valueOf(words[0]),
                        Long.parseLong(words[1]),
                        Long.parseLong(words[2]),
                        Long.parseLong(words[3]),
                        words[4].intern(),
                        Long.parseLong(words[5])))
                .toList();
    }

    private void write(Kind kind, long process, String destination, long entry) {
        try {
            out.write((kind + " " + System.currentTimeMillis() + " " + process + " "
                            + Thread.currentThread().getId() + " " + destination + " " + entry + "\n")
                    .getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
