package dev.outboxee.shop;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

/** Serves the resources at the root of the WAR. */
@ApplicationPath("/")
public class Shop extends Application {}
