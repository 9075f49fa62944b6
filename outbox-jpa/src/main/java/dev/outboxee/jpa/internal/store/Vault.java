package dev.outboxee.jpa.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.outboxee.OutboxException;
import dev.outboxee.spi.Settings;
import dev.outboxee.spi.Text;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Encrypts a registered destination's settings with AES-256-GCM, bound to its name. The first key writes, and any reads. */
final class Vault {
    private static final String SETTING = "outbox.encryption-key";
    private static final String REMEDY = "32 random bytes in Base64, as \"openssl rand -base64 32\" gives";
    private static final int NONCE = 12;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final List<SecretKeySpec> keys;

    Vault(Settings settings) {
        keys = Text.list(settings.text("encryption-key").orElse("")).stream()
                .map(Vault::key)
                .toList();
    }

    String seal(String name, Map<String, String> settings) {
        if (keys.isEmpty()) {
            throw new OutboxException(
                    "Storing the secrets of " + name + " needs a key; set " + SETTING + " on every node to " + REMEDY);
        }
        Properties properties = new Properties();
        properties.putAll(settings);
        byte[] nonce = new byte[NONCE];
        RANDOM.nextBytes(nonce);
        try {
            ByteArrayOutputStream plain = new ByteArrayOutputStream();
            properties.store(plain, null);
            byte[] secret =
                    cipher(Cipher.ENCRYPT_MODE, keys.get(0), nonce, name).doFinal(plain.toByteArray());
            return Base64.getEncoder()
                    .encodeToString(ByteBuffer.allocate(NONCE + secret.length)
                            .put(nonce)
                            .put(secret)
                            .array());
        } catch (IOException | GeneralSecurityException e) {
            throw new OutboxException("The settings of " + name + " could not be encrypted", e);
        }
    }

    Map<String, String> unseal(String name, String ciphertext) {
        byte[] bytes = Base64.getDecoder().decode(ciphertext);
        for (SecretKeySpec key : keys) {
            try {
                Properties properties = new Properties();
                properties.load(new ByteArrayInputStream(
                        cipher(Cipher.DECRYPT_MODE, key, bytes, name).doFinal(bytes, NONCE, bytes.length - NONCE)));
                return properties.stringPropertyNames().stream()
                        .collect(Collectors.toMap(setting -> setting, properties::getProperty));
            } catch (IOException | GeneralSecurityException e) {
                // It may be another key's.
            }
        }
        throw new OutboxException("The settings of " + name
                + " cannot be decrypted; add the key that they were saved under to " + SETTING);
    }

    private static Cipher cipher(int mode, SecretKeySpec key, byte[] nonce, String name)
            throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(128, nonce, 0, NONCE));
        cipher.updateAAD(name.getBytes(UTF_8));
        return cipher;
    }

    private static SecretKeySpec key(String text) {
        if (!text.matches("[A-Za-z0-9+/]{43}=?")) {
            throw new OutboxException(SETTING + " is not a key; write " + REMEDY + ", and any older keys after it");
        }
        return new SecretKeySpec(Base64.getDecoder().decode(text), "AES");
    }
}
