package dev.outboxee.it.servers.app;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** A business row, with no version column. */
@Entity
@Table(name = "item")
public class Item {
    @Id
    private String id;

    private String note;

    protected Item() {}

    public Item(String id, String note) {
        this.id = id;
        this.note = note;
    }

    public void note(String text) {
        note = text;
    }

    @Override
    public String toString() {
        return id + note;
    }
}
