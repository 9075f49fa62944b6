package dev.outboxee.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.outboxee.OutboxException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;

/** The rules for text that goes into the tables. */
public final class Text {
    public static final int MAX_TOPIC = 200;
    public static final int MAX_DESTINATION = 100;

    /** The longest error or receipt that is kept. */
    public static final int MAX_NOTE = 2000;

    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]*");

    /** NUL and halves of surrogate pairs, which databases refuse or silently replace. */
    private static final Pattern UNSTORABLE = Pattern.compile("[\\x00\\p{Cs}]");

    private Text() {}

    /** Returns a topic, destination or header name, or refuses it in a sentence that begins with the subject. */
    public static String name(String subject, String name, int maxLength) {
        if (name.length() > maxLength) {
            throw new OutboxException(
                    subject + " has " + name.length() + " characters, and the limit is " + maxLength + "; shorten it");
        }
        if (!NAME.matcher(name).matches()) {
            throw new OutboxException(subject + " (\"" + name + "\") is not a valid name; begin with an ASCII letter"
                    + " or digit, and add only letters, digits, dots, hyphens and underscores");
        }
        return name;
    }

    /** The items of a list that is written with commas, spaces or both. */
    public static List<String> list(String text) {
        return Arrays.stream(text.split("[\\s,]+", -1))
                .filter(item -> !item.isEmpty())
                .toList();
    }

    public static boolean storable(String text) {
        return !UNSTORABLE.matcher(text).find();
    }

    /** Cuts an error or a receipt to size, and replaces what cannot be stored. */
    public static String note(String text) {
        return UNSTORABLE
                .matcher(text.substring(0, Math.min(text.length(), MAX_NOTE)))
                .replaceAll("\uFFFD");
    }

    /** The first 128 bits of the text's SHA-256. */
    public static UUID digest(String text) {
        try {
            ByteBuffer hash =
                    ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
            return new UUID(hash.getLong(), hash.getLong());
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every Java platform has SHA-256", e);
        }
    }

    /** Returns the name of a destination of any kind, or refuses it. */
    public static String destination(String name) {
        name("The destination", name.replaceFirst(":", "-"), Registry.UNROUTED.length() + MAX_TOPIC);
        return name;
    }

    /** A URL's scheme, host and port, which are safe to show. */
    public static String origin(String url) {
        return url.replaceFirst("(?s)^([^:/?#]*://)(?:[^/?#]*@)?([^/?#]*).*", "$1$2");
    }
}
