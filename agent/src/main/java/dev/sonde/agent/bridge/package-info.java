/**
 * All that injected code refers to. The build renames these classes to {@code java.lang.Sonde*}, and the agent defines
 * them in the boot loader: every loader delegates {@code java.*}, and every module reads {@code java.base}, so no
 * class path or module graph has to change. They may use nothing but {@code java.base} and each other, and may have no
 * nested classes or lambdas.
 */
package dev.sonde.agent.bridge;
