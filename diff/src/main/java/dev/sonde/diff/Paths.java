package dev.sonde.diff;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/**
 * The call paths of one use case, with their samples in each replicate. Sets of paths are bit sets, and methods are
 * numbers. A caller's callees that occur on one side only are all replaced by one <em>placeholder</em> method, so that
 * a renamed method is compared with itself under its old name.
 */
final class Paths {
    static final int NONE = -1;

    private record Node(String name, boolean placeholder) {}

    private final int replicates;
    private final int split;
    private final List<Node> nodes = new ArrayList<>();
    private final Map<Node, Integer> ids = new HashMap<>();
    private final List<List<Integer>> pathsByMethod = new ArrayList<>();
    private final Map<Integer, Map<String, ReplicateCounts>> placeholderMethods = new HashMap<>();
    private final List<int[]> paths = new ArrayList<>();
    private final List<int[]> distinct = new ArrayList<>();
    private final List<ReplicateCounts> counts = new ArrayList<>();
    private final double[] startUp;

    Paths(List<UseCaseReplicate> units, int split) {
        this.replicates = units.size();
        this.split = split;
        Map<List<String>, ReplicateCounts> named = new LinkedHashMap<>();
        Set<String> before = new HashSet<>();
        Set<String> bothSides = new HashSet<>();
        for (int i = 0; i < replicates; i++) {
            UseCaseReplicate unit = units.get(i);
            for (Map.Entry<List<String>, Double> path : unit.values.entrySet()) {
                named.computeIfAbsent(path.getKey(), absent -> zero()).each[i] = path.getValue() / unit.sampleValue();
                (i < split ? before : bothSides).addAll(path.getKey());
            }
        }
        bothSides.retainAll(before);
        named.forEach((names, samples) -> add(names, samples, bothSides));
        Map<List<String>, Double> once = new HashMap<>();
        units.forEach(unit ->
                unit.startUp.forEach((names, value) -> once.merge(names, value / unit.sampleValue(), Double::sum)));
        startUp = named.keySet().stream()
                .mapToDouble(names -> once.getOrDefault(names, 0.0))
                .toArray();
    }

    private void add(List<String> names, ReplicateCounts samples, Set<String> bothSides) {
        List<Integer> path = new ArrayList<>();
        Set<String> credited = new HashSet<>();
        String caller = "";
        boolean inPlaceholder = false;
        for (String name : names) {
            if (bothSides.contains(name)) {
                path.add(id(new Node(name, false)));
                caller = name;
                inPlaceholder = false;
            } else if (!inPlaceholder) {
                int placeholder = id(new Node(caller, true));
                path.add(placeholder);
                if (credited.add(name)) {
                    placeholderMethods
                            .computeIfAbsent(placeholder, absent -> new TreeMap<>())
                            .computeIfAbsent(name, absent -> zero())
                            .add(samples, 1);
                }
                inPlaceholder = true;
            }
        }
        int[] methods = path.stream().mapToInt(Integer::intValue).distinct().toArray();
        for (int method : methods) {
            pathsByMethod.get(method).add(paths.size());
        }
        paths.add(path.stream().mapToInt(Integer::intValue).toArray());
        distinct.add(methods);
        counts.add(samples);
    }

    private int id(Node node) {
        return ids.computeIfAbsent(node, absent -> {
            nodes.add(node);
            pathsByMethod.add(new ArrayList<>());
            return nodes.size() - 1;
        });
    }

    int methodCount() {
        return nodes.size();
    }

    /** The method's name. A placeholder has its caller's. */
    String name(int method) {
        return method == NONE ? "" : nodes.get(method).name();
    }

    boolean isPlaceholder(int method) {
        return nodes.get(method).placeholder();
    }

    Map<String, ReplicateCounts> placeholderMethods(int method) {
        return placeholderMethods.getOrDefault(method, Map.of());
    }

    ReplicateCounts zero() {
        return new ReplicateCounts(new double[replicates], split);
    }

    ReplicateCounts samples(int path) {
        return counts.get(path);
    }

    ReplicateCounts samples(BitSet set) {
        ReplicateCounts sum = zero();
        set.stream().forEach(path -> sum.add(counts.get(path), 1));
        return sum;
    }

    /** How many of the paths' samples, on both sides together, are {@link StartUp}. */
    double startUpSamples(BitSet set) {
        return set.stream().mapToDouble(path -> startUp[path]).sum();
    }

    /** The distinct methods of a path, outermost first. */
    int[] methods(int path) {
        return distinct.get(path);
    }

    int leaf(int path) {
        int[] methods = paths.get(path);
        return methods.length == 0 ? NONE : methods[methods.length - 1];
    }

    BitSet all() {
        BitSet all = new BitSet();
        all.set(0, paths.size());
        return all;
    }

    BitSet through(int method) {
        return through(method, path -> true);
    }

    BitSet endingIn(int method) {
        return through(method, path -> leaf(path) == method);
    }

    /** The paths on which the method is called beneath a placeholder. */
    BitSet beneathPlaceholder(int method) {
        return through(
                method,
                path -> Arrays.stream(methods(path))
                        .takeWhile(above -> above != method)
                        .anyMatch(this::isPlaceholder));
    }

    BitSet through(int method, IntPredicate condition) {
        BitSet set = new BitSet();
        pathsByMethod.get(method).stream().filter(condition::test).forEach(set::set);
        return set;
    }

    /** Splits paths through a method by what its innermost frame calls; its own cost is under {@link #NONE}. */
    Map<Integer, BitSet> byCallee(int method, BitSet set) {
        Map<Integer, BitSet> callees = new TreeMap<>();
        set.stream().forEach(path -> {
            int[] methods = paths.get(path);
            int callee = NONE;
            for (int depth = methods.length - 1; depth >= 0 && methods[depth] != method; depth--) {
                callee = methods[depth];
            }
            callees.computeIfAbsent(callee, absent -> new BitSet()).set(path);
        });
        return callees;
    }

    /** Splits paths through a method by what calls its outermost frame. */
    Map<Integer, BitSet> byCaller(int method, BitSet set) {
        Map<Integer, BitSet> callers = new TreeMap<>();
        set.stream().forEach(path -> {
            int[] methods = paths.get(path);
            int caller = NONE;
            for (int depth = 0; depth < methods.length && methods[depth] != method; depth++) {
                caller = methods[depth];
            }
            callers.computeIfAbsent(caller, absent -> new BitSet()).set(path);
        });
        return callers;
    }

    static BitSet both(BitSet one, BitSet other) {
        BitSet result = (BitSet) one.clone();
        result.and(other);
        return result;
    }

    static BitSet either(BitSet one, BitSet other) {
        BitSet result = (BitSet) one.clone();
        result.or(other);
        return result;
    }

    static BitSet without(BitSet one, BitSet other) {
        BitSet result = (BitSet) one.clone();
        result.andNot(other);
        return result;
    }
}
