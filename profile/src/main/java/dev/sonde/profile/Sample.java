package dev.sonde.profile;

/**
 * One or more observations of a stack.
 *
 * @param thread the thread's name, or empty
 * @param useCase the use case that the thread was working for, or empty
 * @param timeNanos since the profile began, or {@link #NO_TIME}
 * @param spanNanos for a run of equal samples from a waiting thread, the time that they are spread over; else 0
 * @param count how many observations it stands for, which is what statistics rest on
 * @param value in the event's unit, for all of them together
 */
public record Sample(
        Event event,
        Stack stack,
        String thread,
        String useCase,
        long timeNanos,
        long spanNanos,
        long count,
        double value) {
    public static final long NO_TIME = -1;

    /** A sample of a format that knows neither threads nor time. */
    public static Sample of(Event event, Stack stack, long count, double value) {
        return new Sample(event, stack, "", "", NO_TIME, 0, count, value);
    }
}
