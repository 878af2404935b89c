package dev.sonde.agent.framework;

import dev.sonde.agent.hook.HookPoint;
import java.util.ArrayList;
import java.util.List;

/** The hook points of one library. A subclass declares them in its constructor. */
public abstract class Framework {
    /** {@code classes} is the end of a class's internal name, which shading leaves alone. */
    record Place(String classes, List<HookPoint> points) {}

    final List<Place> places = new ArrayList<>();

    /** A name that ends in {@code $} stands for all the nested classes of that class. */
    final void in(String classes, HookPoint... points) {
        places.add(new Place(classes, List.of(points)));
    }
}
