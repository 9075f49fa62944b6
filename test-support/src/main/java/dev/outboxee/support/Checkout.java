package dev.outboxee.support;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Finds files of this project from whichever module is running. */
public final class Checkout {

    private Checkout() {}

    public static Path path(String relative) {
        for (Path folder = Path.of("").toAbsolutePath(); folder != null; folder = folder.getParent()) {
            if (Files.isDirectory(folder.resolve("test-support"))) {
                return folder.resolve(relative);
            }
        }
        throw new IllegalStateException("Run this from inside the checkout");
    }

    /** The jar that this build made of a module. */
    public static File jar(String module) {
        try (Stream<Path> files = Files.list(path(module + "/target"))) {
            return files.filter(file -> file.toString().endsWith(".jar"))
                    .min(Comparator.comparingInt(file -> file.toString().length()))
                    .orElseThrow(() -> new IllegalStateException(module + " has no jar; run mvn package first"))
                    .toFile();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
