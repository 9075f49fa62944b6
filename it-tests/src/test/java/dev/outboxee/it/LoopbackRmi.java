package dev.outboxee.it;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.rmi.server.RMISocketFactory;

/** A Java agent for Arquillian's server. The JDK's local JMX connector listens on every interface, and has no setting for that. */
public final class LoopbackRmi extends RMISocketFactory {

    public static void premain(String arguments) throws IOException {
        RMISocketFactory.setSocketFactory(new LoopbackRmi());
        System.setProperty("java.rmi.server.hostname", "127.0.0.1");
        // Otherwise the connector uses a factory of its own, which listens everywhere and then turns strangers away.
        System.setProperty("com.sun.management.jmxremote.local.only", "false");
        // Without this one, the connector does not read the one above.
        System.setProperty("com.sun.management.jmxremote", "true");
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
        return new Socket(InetAddress.getLoopbackAddress(), port);
    }

    @Override
    public ServerSocket createServerSocket(int port) throws IOException {
        return new ServerSocket(port, 0, InetAddress.getLoopbackAddress());
    }
}
