package dev.outboxee.jpa.internal.store;

import java.io.IOException;
import java.io.Writer;

/** Collects JSON text up to a size in UTF-8 bytes, so that an oversized event is refused before it fills the heap. */
public final class PayloadWriter extends Writer {
    private final StringBuilder text = new StringBuilder(512);
    private final long limit;
    private long bytes;

    public PayloadWriter(long limit) {
        this.limit = limit;
    }

    @Override
    public void write(char[] chars, int offset, int length) throws IOException {
        for (int i = offset; i < offset + length; i++) {
            char c = chars[i];
            bytes += c < 0x80 ? 1 : c < 0x800 || Character.isSurrogate(c) ? 2 : 3;
        }
        if (overflowed()) {
            throw new IOException("The payload is too large");
        }
        text.append(chars, offset, length);
    }

    public boolean overflowed() {
        return bytes > limit;
    }

    public int bytes() {
        return (int) bytes;
    }

    /** The JSON. Half a surrogate pair has no UTF-8 form, so it is escaped, and so survives. */
    public String json() {
        if (bytes == text.length()) {
            return text.toString();
        }
        StringBuilder safe = new StringBuilder(text.length());
        text.codePoints().forEach(point -> {
            if (Character.getType(point) == Character.SURROGATE) {
                safe.append("\\u").append(Integer.toHexString(point));
            } else {
                safe.appendCodePoint(point);
            }
        });
        return safe.toString();
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
