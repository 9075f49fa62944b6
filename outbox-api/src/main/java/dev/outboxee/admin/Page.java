package dev.outboxee.admin;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Part of a list.
 *
 * @param next what to pass as {@code after} for the next page; null on the last
 */
public record Page<T>(List<T> items, @Nullable String next) {}
