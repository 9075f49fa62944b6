package dev.outboxee.jpa.internal.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Serves a mapping file from memory: the one portable way to give an entity a table name that is set at run time. */
final class MappingLoader extends ClassLoader {
    static final String FILE = "outbox-event-orm.xml";

    private final URL mapping;

    MappingLoader(String table) {
        super(EventEntity.class.getClassLoader());
        String xml = """
                <entity-mappings xmlns="https://jakarta.ee/xml/ns/persistence/orm" version="3.0">
                  <entity class="%s"><table name="%s"/></entity>
                </entity-mappings>
                """.formatted(EventEntity.class.getName(), table);
        try {
            mapping = new URL("memory", "", -1, "/" + FILE, new URLStreamHandler() {
                @Override
                protected URLConnection openConnection(URL url) {
                    return new URLConnection(url) {
                        @Override
                        public void connect() {}

                        @Override
                        public InputStream getInputStream() {
                            return new ByteArrayInputStream(xml.getBytes(UTF_8));
                        }
                    };
                }
            });
        } catch (MalformedURLException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    protected @Nullable URL findResource(String name) {
        return name.equals(FILE) ? mapping : null;
    }

    @Override
    protected Enumeration<URL> findResources(String name) {
        return Collections.enumeration(name.equals(FILE) ? List.of(mapping) : List.of());
    }
}
