package dev.outboxee.it.capture;

import jakarta.annotation.Resource;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.TransactionSynchronizationRegistry;

/** Arquillian injects CDI beans into a test, and not these resources themselves. */
@Dependent
public class Resources {
    @Produces
    @PersistenceContext
    EntityManager entities;

    @Produces
    @Resource
    TransactionSynchronizationRegistry transactions;
}
