/** Metrics, traces and health. A class that uses an optional API is loaded only where the server has that API. */
@NullMarked
package dev.outboxee.timer.internal.telemetry;

import org.jspecify.annotations.NullMarked;
