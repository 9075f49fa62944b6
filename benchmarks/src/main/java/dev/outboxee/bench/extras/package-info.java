/** Parts of the measured application that only one workload deploys. */
@NullMarked
package dev.outboxee.bench.extras;

import org.jspecify.annotations.NullMarked;
