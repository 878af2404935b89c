/** Programs that have tripped other agents up. */
package subjects.hosts;
