/** A number as text, such as `-1.5e3` or `.5`. Each digit can match in one way only, so a miss takes linear time. */
export const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
