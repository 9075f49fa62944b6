package com.example;

import dev.outboxee.Outbox;
import dev.outboxee.OutboxHandler;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.Transactional;

import jakarta.enterprise.event.Startup;

@ApplicationScoped
public class Notes {

    @Outbox("note.written")
    record Written(String text) {}

    @PersistenceContext
    EntityManager entities;

    @Inject
    Event<Written> written;

    @Transactional
    void write(@Observes Startup startup) {
        Note note = new Note();
        entities.persist(note);
        written.fire(new Written(note.text));
    }

    @OutboxHandler("reader")
    void read(Written event) {
        System.out.println("Read the note " + entities.find(Note.class, event.text()).text);
    }
}
