/** Every zone that can be chosen: UTC, then this computer's, then the rest. */
export const timeZones = () => [
  ...new Set(['UTC', Temporal.Now.timeZoneId(), ...Intl.supportedValuesOf('timeZone')]),
];
