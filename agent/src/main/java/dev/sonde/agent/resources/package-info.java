/** What the agent takes from the host besides heap: threads, file descriptors and room on disks, each with its bound. */
package dev.sonde.agent.resources;
