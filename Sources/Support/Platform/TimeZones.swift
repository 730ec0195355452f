/// Makes a zone from the system's database the whole process's. Returns false where there is no such zone.
package func useTimeZone(_ name: String) -> Bool {
  let isKnown =
    !name.contains(".")
    && Files.file("/usr/share/zoneinfo/" + name, startsWith: "TZif")
  guard isKnown || name.uppercased() == "UTC" else { return false }
  setenv("TZ", isKnown ? ":" + name : "UTC0", 1)
  tzset()
  return true
}
