export const freshSeed = () => 1 + Math.floor(Math.random() * 999_999);
