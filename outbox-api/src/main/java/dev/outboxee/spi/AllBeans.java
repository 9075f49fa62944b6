package dev.outboxee.spi;

import dev.outboxee.DeliveryFilter;
import dev.outboxee.Downcaster;
import dev.outboxee.Upcaster;
import dev.outboxee.transport.Transport;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.ProcessBean;
import jakarta.enterprise.inject.spi.ProcessManagedBean;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Finds beans anywhere in the application. In an EAR, injection shows a library neither the WARs' beans nor the EJB modules'. */
public class AllBeans implements Extension {
    private static final Set<Type> WANTED = Set.of(
            Subscriber.class,
            Registry.class,
            Tracing.class,
            Transport.class,
            Upcaster.class,
            Downcaster.class,
            DeliveryFilter.class);

    private final Set<Bean<?>> found = ConcurrentHashMap.newKeySet();
    private final Set<ClassLoader> loaders = ConcurrentHashMap.newKeySet();

    void collect(@Observes ProcessBean<?> event) {
        Bean<?> bean = event.getBean();
        if (!Collections.disjoint(bean.getTypes(), WANTED)) {
            found.add(bean);
        }
        if (event instanceof ProcessManagedBean<?>) {
            loaders.add(bean.getBeanClass().getClassLoader());
        }
    }

    /** The instances of one of the outbox's seams, less those that an alternative replaces. */
    public static <T> List<T> of(BeanManager beans, Class<T> type) {
        List<Bean<?>> all = beans.getExtension(AllBeans.class).found.stream()
                .filter(bean -> bean.getTypes().contains(type))
                .toList();
        return all.stream()
                .filter(bean -> !isReplaced(bean, all))
                .map(bean -> type.cast(beans.getReference(bean, type, beans.createCreationalContext(bean))))
                .toList();
    }

    public static boolean isReplaced(Bean<?> bean, Collection<Bean<?>> others) {
        return !bean.isAlternative()
                && others.stream()
                        .anyMatch(other ->
                                other.isAlternative() && bean.getBeanClass().isAssignableFrom(other.getBeanClass()));
    }

    /** The class loaders of the modules that have beans. */
    public static Set<ClassLoader> loaders(BeanManager beans) {
        return Set.copyOf(beans.getExtension(AllBeans.class).loaders);
    }
}
