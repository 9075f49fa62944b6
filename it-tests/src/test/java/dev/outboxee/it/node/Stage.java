package dev.outboxee.it.node;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Application;
import java.util.List;

/** Fires the events that {@link Script} acts out. */
@ApplicationScoped
@Path("fire")
public class Stage {
    @ApplicationPath("/")
    public static class Root extends Application {}

    @Inject
    Event<Script.Step> steps;

    /** Fires one event for each action, in one transaction. */
    @GET
    @Transactional
    public String fire(@QueryParam("do") List<String> actions) {
        actions.forEach(action -> steps.fire(new Script.Step(action)));
        return "fired";
    }
}
