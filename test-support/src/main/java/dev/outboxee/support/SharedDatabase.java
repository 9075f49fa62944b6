package dev.outboxee.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.util.DriverDataSource;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.sql.DataSource;
import org.h2.tools.Server;
import org.jspecify.annotations.Nullable;

/** A database server of its own, on a free loopback port, that several processes can use and that a test can stop. */
public final class SharedDatabase implements AutoCloseable {
    private final Vendor vendor;
    private final int port;
    private final String url;
    private @Nullable Server h2;

    public SharedDatabase(Vendor vendor) throws IOException, InterruptedException, SQLException {
        this.vendor = vendor;
        this.port = Liberty.freePort();
        String server = "//127.0.0.1:" + port + "/";
        this.url = switch (vendor) {
            case H2 -> "jdbc:h2:tcp:" + server + "mem:shared" + port + ";DB_CLOSE_DELAY=-1";
            case POSTGRESQL -> "jdbc:postgresql:" + server + "postgres";
            case MARIADB -> "jdbc:mariadb:" + server + "outbox?createDatabaseIfNotExist=true";
        };
        start();
    }

    public void start() throws IOException, InterruptedException, SQLException {
        if (vendor == Vendor.H2) {
            // H2 reads this once, as it is first used, so the build sets it.
            if (!"127.0.0.1".equals(org.h2.engine.SysProperties.BIND_ADDRESS)) {
                throw new IllegalStateException("Set -Dh2.bindAddress=127.0.0.1, or H2 listens on every interface");
            }
            h2 = Server.createTcpServer("-tcpPort", String.valueOf(port), "-ifNotExists")
                    .start();
        } else {
            script("start");
        }
    }

    /** Ends the server with no clean shutdown, and keeps its data. */
    public void stop() throws IOException, InterruptedException {
        end("crash");
    }

    public int port() {
        return port;
    }

    public String url() {
        return url;
    }

    public Vendor vendor() {
        return vendor;
    }

    public Map<String, String> serverVariables() {
        return vendor.serverVariables(url);
    }

    /** Has no pool, so it works again as soon as the server does. */
    public DataSource dataSource() {
        return new DriverDataSource(url, null, new Properties(), vendor.user, "");
    }

    public List<String> column(String sql, Object... parameters) {
        return Queries.column(dataSource(), sql, parameters);
    }

    @Override
    public void close() throws IOException {
        try {
            end("remove");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void end(String action) throws IOException, InterruptedException {
        if (h2 != null) {
            h2.stop();
        } else {
            script(action);
        }
    }

    private void script(String action) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(
                        Checkout.path("scripts/database").toString(), vendor.id(), action)
                .redirectErrorStream(true);
        builder.environment().put("OUTBOX_" + vendor + "_PORT", String.valueOf(port));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException("scripts/database " + vendor.id() + " " + action + " failed: " + output);
        }
    }
}
