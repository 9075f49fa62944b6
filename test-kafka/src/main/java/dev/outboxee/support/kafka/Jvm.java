package dev.outboxee.support.kafka;

import dev.outboxee.support.Checkout;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Starts one of Kafka's programs on this module's class path. */
final class Jvm {
    private Jvm() {}

    static Process start(Path log, String... mainAndArguments) throws IOException {
        // The first SLF4J provider would win, and the one that test-support brings logs nothing.
        String classpath = Arrays.stream(Files.readString(Checkout.path("test-kafka/target/classpath"))
                        .split(File.pathSeparator, -1))
                .filter(jar -> !jar.matches(".*(slf4j-nop|log4j-slf4j|jakartaee-api|jakarta.ws.rs-api-4).*"))
                .collect(Collectors.joining(File.pathSeparator));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Xmx512m", "-cp", classpath));
        command.addAll(List.of(mainAndArguments));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
    }

    static Path folder(String name) throws IOException {
        return Files.createTempDirectory(
                Files.createDirectories(Path.of("target", "servers").toAbsolutePath()), name);
    }
}
