package dev.outboxee.timer.internal.engine;

/** What every delivery passes through. It may refuse the call, time it out, or repeat it after a {@link TransientFault}. */
public interface Guard {

    void call(Runnable delivery);

    /** Asks for a quick second try. It carries nothing, so that a guard which logs it leaks nothing. */
    final class TransientFault extends RuntimeException {
        private static final long serialVersionUID = 1L;

        TransientFault() {
            super("The delivery failed", null, false, false);
        }
    }
}
