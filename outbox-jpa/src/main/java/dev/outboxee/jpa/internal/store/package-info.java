/** The tables and everything that reads or changes them, in plain JDBC. The SQL is in this package's resources. */
@NullMarked
package dev.outboxee.jpa.internal.store;

import org.jspecify.annotations.NullMarked;
