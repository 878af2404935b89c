package subjects.hosts;

/** Chooses its log manager in {@code main}, as application servers do. That works only if nothing has logged before. */
public final class OwnLogManager {
    private OwnLogManager() {}

    public static final class Manager extends java.util.logging.LogManager {}

    public static void main(String[] args) throws InterruptedException {
        // An agent's own threads get their turn first.
        Thread.sleep(800);
        System.setProperty("java.util.logging.manager", Manager.class.getName());
        System.out.println(
                java.util.logging.LogManager.getLogManager().getClass().getSimpleName());
        Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !thread.isDaemon())
                .forEach(thread -> System.out.println(thread.getName()));
    }
}
