/** The application that is measured. It runs in the server, and uses only the outbox's public API. */
@NullMarked
package dev.outboxee.bench.app;

import org.jspecify.annotations.NullMarked;
