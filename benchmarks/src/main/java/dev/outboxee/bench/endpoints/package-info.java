/** What the measured application gains for the workload with many webhook endpoints. */
@NullMarked
package dev.outboxee.bench.endpoints;

import org.jspecify.annotations.NullMarked;
