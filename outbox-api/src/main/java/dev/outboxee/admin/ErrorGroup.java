package dev.outboxee.admin;

import java.time.Instant;

/**
 * The dead letters of a destination whose errors differ only in numbers, ids, addresses and quoted text.
 *
 * @param id for {@link Filter#errorGroup}
 * @param error that of one of them
 * @param newest when the last one died
 */
public record ErrorGroup(String id, String destination, String error, long count, Instant newest) {}
