package dev.outboxee.timer.internal.container;

import jakarta.enterprise.inject.spi.Annotated;
import jakarta.enterprise.inject.spi.AnnotatedType;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.enterprise.inject.spi.ProcessManagedBean;
import jakarta.enterprise.inject.spi.ProcessSessionBean;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.transaction.Transactional;
import jakarta.transaction.UserTransaction;
import java.lang.annotation.Annotation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import javax.sql.DataSource;

/**
 * Tells which beans are likely to hold a database connection while they work: those that start a transaction or have an
 * entity manager or a data source, and those that inject such a bean at any depth.
 */
final class ConnectionUsers {
    private final Set<Bean<?>> direct = new HashSet<>();

    void inspect(ProcessManagedBean<?> event) {
        AnnotatedType<?> type = event.getAnnotatedBeanClass();
        Stream<Annotated> places = Stream.concat(Stream.of(type), type.getMethods().stream());
        if (event instanceof ProcessSessionBean<?>
                || places.anyMatch(ConnectionUsers::startsTransaction)
                || event.getBean().getStereotypes().stream()
                        .anyMatch(stereotype -> stereotype.isAnnotationPresent(Transactional.class))
                || type.getFields().stream()
                        .anyMatch(
                                field -> isDatabaseAccess(field.getJavaMember().getType()))) {
            direct.add(event.getBean());
        }
    }

    boolean reaches(Bean<?> root, BeanManager beans) {
        Set<Bean<?>> seen = new HashSet<>(Set.of(root));
        Deque<Bean<?>> queue = new ArrayDeque<>(seen);
        for (Bean<?> bean = queue.poll(); bean != null; bean = queue.poll()) {
            if (direct.contains(bean)) {
                return true;
            }
            for (InjectionPoint point : bean.getInjectionPoints()) {
                beans.getBeans(point.getType(), point.getQualifiers().toArray(Annotation[]::new)).stream()
                        .filter(seen::add)
                        .forEach(queue::add);
            }
        }
        return false;
    }

    private static boolean startsTransaction(Annotated place) {
        Transactional transactional = place.getAnnotation(Transactional.class);
        return transactional != null
                && (transactional.value() == Transactional.TxType.REQUIRED
                        || transactional.value() == Transactional.TxType.REQUIRES_NEW);
    }

    private static boolean isDatabaseAccess(Class<?> type) {
        return Stream.of(EntityManager.class, EntityManagerFactory.class, DataSource.class, UserTransaction.class)
                .anyMatch(access -> access.isAssignableFrom(type));
    }
}
