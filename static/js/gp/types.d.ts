interface GpHyper {
  lengthscale: number;
  signal_variance: number;
  noise_variance: number;
}

interface GpPrediction {
  mean: number[];
  variance: number[];
  samples?: number[][];
}

interface GpFit extends GpPrediction {
  hyper: GpHyper;
  log_marginal_likelihood: number;
}

interface GpRegression extends GpPrediction {
  log_marginal_likelihood: number;
  data_fit: number;
  complexity: number;
  constant: number;
  jitter: number;
}

interface GpLandscape {
  lengthscales: number[];
  noise_variances: number[];
  signal_variances: number[][];
  heights: number[][];
  optima: GpFit[];
}

interface GpPlayed {
  run: Script;
  workings: Record<string, Working>;
}

interface GpAscent extends GpPlayed {
  optimum: GpFit;
}

interface GpChain extends GpPlayed, GpPrediction {
  chain: GpHyper[];
  burn_in: number;
}

interface GpDataset {
  name: string;
  x: number[];
  y: number[];
  hyper: GpHyper;
}

type GpRule = "poe" | "gpoe" | "bcm" | "rbcm";

interface GpCommittee {
  experts: (GpPrediction & { points: number[] })[];
  combined: Record<GpRule, GpPrediction>;
  full: GpPrediction;
  log_marginal_likelihood: number;
  jitter: number;
}

interface GpTiming {
  experts: number;
  seconds: number;
  measured: number;
  predicted: number;
}
