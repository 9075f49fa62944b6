package dev.outboxee.it.inbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.outboxee.Inbox;
import dev.outboxee.it.ArquillianServer;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.inject.Inject;
import jakarta.transaction.UserTransaction;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The inbox in the container's own transactions. */
@ExtendWith(ArquillianExtension.class)
class InboxIT {
    private final UUID id = UUID.randomUUID();
    private final List<String> ran = new CopyOnWriteArrayList<>();

    @Inject
    Inbox inbox;

    @Inject
    UserTransaction transaction;

    @Resource(lookup = "java:comp/DefaultManagedThreadFactory")
    ManagedThreadFactory threads;

    @Deployment
    static WebArchive deployment() {
        return ArquillianServer.war("inbox", InboxIT.class);
    }

    @Test
    void workRunsOnceForEachConsumer() {
        assertThat(Stream.of("a", "b", "a").map(consumer -> inbox.once(consumer, id, () -> ran.add(consumer))))
                .containsExactly(true, true, false);
        assertThat(inbox.once("a", id.toString(), () -> ran.add("as text"))).isFalse();
        assertThat(ran).containsExactly("a", "b");
    }

    @Test
    void workThatThrowsIsNotRememberedEvenIfTheCallerCatchesIt() throws Exception {
        transaction.begin();
        assertThatThrownBy(() -> inbox.once("a", id, () -> {
                    throw new IOException("checked");
                }))
                .hasMessage("checked");
        assertThatThrownBy(transaction::commit).isInstanceOf(jakarta.transaction.RollbackException.class);

        assertThat(inbox.once("a", id, () -> {})).isTrue();
    }

    @Test
    void aSecondCopyWaitsAndDoesNotRunIfTheFirstCommits() throws Exception {
        race(true);
        assertThat(ran).containsExactly("first", "first ends");
    }

    @Test
    void aSecondCopyWaitsAndRunsIfTheFirstRollsBack() throws Exception {
        race(false);
        assertThat(ran).containsExactly("first", "first ends", "second");
    }

    private void race(boolean commit) throws Exception {
        transaction.begin();
        inbox.once("a", id, () -> ran.add("first"));
        FutureTask<Boolean> second = new FutureTask<>(() -> inbox.once("a", id, () -> ran.add("second")));
        threads.newThread(second).start();
        assertThatThrownBy(() -> second.get(300, TimeUnit.MILLISECONDS))
                .isInstanceOf(java.util.concurrent.TimeoutException.class);
        ran.add("first ends");
        if (commit) {
            transaction.commit();
        } else {
            transaction.rollback();
        }
        assertThat(second.get(1, TimeUnit.MINUTES)).isEqualTo(!commit);
    }
}
