package dev.outboxee.bench;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** A relay on loopback that holds whatever a client sends for a millisecond. */
final class SlowLink implements AutoCloseable {
    private final ServerSocket entrance = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();

    SlowLink(int target) throws IOException {
        var unused = threads.submit(() -> accept(target));
    }

    int port() {
        return entrance.getLocalPort();
    }

    private boolean accept(int target) throws IOException {
        while (!entrance.isClosed()) {
            Socket client = entrance.accept();
            Socket server = new Socket(InetAddress.getLoopbackAddress(), target);
            var unusedThere = threads.submit(() -> relay(client, server, 1));
            var unusedBack = threads.submit(() -> relay(server, client, 0));
        }
        return true;
    }

    private static boolean relay(Socket from, Socket to, int millis) throws IOException, InterruptedException {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            InputStream in = from.getInputStream();
            byte[] buffer = new byte[1 << 16];
            for (int read = in.read(buffer); read > 0; read = in.read(buffer)) {
                TimeUnit.MILLISECONDS.sleep(millis);
                to.getOutputStream().write(buffer, 0, read);
                // What came meanwhile has waited with it.
                to.getOutputStream().write(in.readNBytes(in.available()));
            }
            return true;
        }
    }

    @Override
    public void close() throws IOException {
        entrance.close();
        threads.shutdownNow();
    }
}
