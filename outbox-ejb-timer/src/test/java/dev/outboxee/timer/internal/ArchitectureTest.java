package dev.outboxee.timer.internal;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/"))
            .importPackages("dev.outboxee");

    @ParameterizedTest
    @ValueSource(strings = {"dev.outboxee.timer.internal.engine", "dev.outboxee.jpa.internal.store"})
    void theEngineAndTheStoreArePlainJava(String plain) {
        classes()
                .that()
                .resideInAPackage(plain)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        plain,
                        "dev.outboxee",
                        "dev.outboxee.admin",
                        "dev.outboxee.spi",
                        "jakarta.json..",
                        "dev.outboxee.transport",
                        "javax.crypto..",
                        "java..",
                        "javax.sql",
                        "org.jspecify..",
                        "")
                .check(CODE);
    }

    @Test
    void theDispatcherKnowsTheStoreOnlyThroughItsSeam() {
        noClasses()
                .that()
                .resideInAPackage("dev.outboxee.timer..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.outboxee.jpa..")
                .check(CODE);
    }
}
