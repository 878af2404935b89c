/**
 * Requests as values, and the files that they come from. {@link dev.sonde.search.request.RequestFiles} tells a file's
 * format from its content and hands it to one reader class per format. Nothing here touches the network.
 */
package dev.sonde.search.request;
