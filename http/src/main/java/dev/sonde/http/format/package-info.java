/**
 * What the readers of all request formats share. A reader gets a {@link dev.sonde.http.format.RequestSource}, puts each
 * request together in a {@link dev.sonde.http.format.RequestDraft}, and hands it to a {@link
 * dev.sonde.http.format.RequestCollector}, which makes the {@link dev.sonde.http.format.ReadRequests}. Each format has
 * a package below this one, and none of them uses another.
 */
package dev.sonde.http.format;
