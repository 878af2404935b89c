package dev.sonde.agent.weave;

import org.objectweb.asm.tree.MethodNode;

/** Puts a fleet's probe at the start of each method of a class. */
record StepProbes(Slicing slicing, String className) implements Counting {
    static Counting.Kind of(Slicing slicing) {
        return (page, type) -> new StepProbes(slicing, type.name.replace('/', '.'));
    }

    @Override
    public void addTo(MethodNode method, int index) {
        int number = slicing.number(className, method.name, method.desc);
        if (number >= 0) {
            method.instructions.insert(Bytecode.probe("step", "(I)V"));
            method.instructions.insert(Bytecode.push(number));
        }
    }
}
