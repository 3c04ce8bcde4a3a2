/** Coordinates as signed 32-bit integers, rounded down as Lucene stores them: steps of about a centimetre. */

const LATITUDE_STEP = 180 / 2 ** 32;
const LONGITUDE_STEP = 360 / 2 ** 32;
const LARGEST = 2 ** 31 - 1;

export const encodeLatitude = (lat: number): number => Math.min(LARGEST, Math.floor(lat / LATITUDE_STEP)) | 0;
export const encodeLongitude = (lon: number): number =>
  Math.min(LARGEST, Math.floor(lon / LONGITUDE_STEP)) | 0;
export const decodeLatitude = (encoded: number): number => encoded * LATITUDE_STEP;
export const decodeLongitude = (encoded: number): number => encoded * LONGITUDE_STEP;
