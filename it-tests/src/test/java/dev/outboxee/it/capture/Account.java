package dev.outboxee.it.capture;

import jakarta.enterprise.inject.spi.CDI;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.PostUpdate;
import jakarta.persistence.Table;

/** A business entity with no version, which fires an event from its own update when its note says so. */
@Entity
@Table(name = "account")
public class Account {

    @Id
    String id;

    String note;

    private transient Runnable onUpdate = () -> {};

    protected Account() {}

    Account(String id) {
        this.id = id;
    }

    public void setNote(String note) {
        this.note = note;
    }

    /** Changes the entity, and has the work run when that change is flushed. */
    public void onUpdate(Runnable work) {
        note = "watched";
        onUpdate = work;
    }

    @PostUpdate
    void updated() {
        onUpdate.run();
        if (note.equals("fire")) {
            CDI.current().getBeanManager().getEvent().fire(new Events.Changed(id, "from the listener"));
        }
    }
}
