package dev.outboxee.it.servers;

import dev.outboxee.it.servers.app.Back;
import dev.outboxee.it.servers.app.Beans;
import dev.outboxee.it.servers.app.Front;
import dev.outboxee.it.servers.app.Item;
import dev.outboxee.it.servers.app.Model;
import dev.outboxee.it.servers.app.Work;
import dev.outboxee.support.Wars;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;
import org.jboss.shrinkwrap.api.spec.JavaArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** One application, as a WAR or as an EAR with two WARs and an EJB module. */
final class Packaging {
    private static final String[] SETTINGS = {
        "outbox.webhook.allowed-networks=127.0.0.1",
        "outbox.encryption-key=" + "A".repeat(43),
        "outbox.retry.initial-delay=50ms"
    };

    private Packaging() {}

    static WebArchive war(String dataSource) {
        return Wars.withUnits(Wars.withTransport(Wars.withOutbox("front", SETTINGS), "webhook"), dataSource)
                .addPackage(Model.class.getPackage());
    }

    /** The WAR's libraries go to {@code lib}, except that the dispatcher's is a module, and its resources go to a jar there. */
    static EnterpriseArchive ear(String dataSource) {
        WebArchive whole = war(dataSource);
        JavaArchive model =
                ShrinkWrap.create(JavaArchive.class, "model.jar").addClasses(Model.class, Item.class, Work.class);
        EnterpriseArchive ear = ShrinkWrap.create(EnterpriseArchive.class, "shop.ear")
                .addAsLibrary(model)
                .addAsModule(ShrinkWrap.create(JavaArchive.class, "beans.jar").addClass(Beans.class))
                .addAsModule(ShrinkWrap.create(WebArchive.class, "front.war").addClass(Front.class))
                .addAsModule(ShrinkWrap.create(WebArchive.class, "back.war").addClass(Back.class));
        whole.getContent().forEach((path, node) -> {
            String name = path.get().substring(path.get().lastIndexOf('/') + 1);
            if (name.startsWith("outbox-ejb-timer")) {
                ear.addAsModule(node.getAsset(), name);
            } else if (name.endsWith(".jar")) {
                ear.addAsLibrary(node.getAsset(), name);
            } else if (path.get().contains("/META-INF/")) {
                model.addAsManifestResource(node.getAsset(), name);
            }
        });
        return ear;
    }
}
