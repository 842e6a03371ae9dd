// The mixtures of the family, written as docs/models.md states them and with none of Interkey's
// changes of coordinates. make-fixtures.R runs it.
data {
  int N; int W; int J; int K; int C;
  int<lower=0, upper=1> has_lag; int<lower=0, upper=1> own_theta; int<lower=0, upper=1> own_delta;
  array[N] int writer; array[N] int item; array[N] int cell;
  vector[N] y; vector[N] lag;
  matrix[N, C] covariates;  // as they enter the model
  vector[C] coefficient_sd;
}
transformed data {
  vector[N] x = log(y);
  array[N] int group;
  for (n in 1:N) group[n] = (cell[n] - 1) * W + writer[n];
  array[K * W] int cell_of;
  for (g in 1:(K * W)) cell_of[g] = (g - 1) %/% W + 1;
}
parameters {
  vector<offset=5>[K] beta; vector<lower=0>[K] delta; vector[K] alpha;
  vector<lower=0.05>[K] sigma_fluent; vector<lower=0>[K] sigma_diff;
  real<lower=0> sd_writer; vector[W] z_writer;
  real<lower=0> sd_item; vector[J] z_item;
  vector[C] b;
  array[has_lag] real<multiplier=0.1> phi; array[has_lag] real<lower=0> sd_phi; vector[has_lag * W] z_phi;
  array[own_theta] real<lower=0> sd_alpha; vector[own_theta * K * W] z_alpha;
  array[own_delta] real<lower=0> sd_delta; vector[own_delta * K * W] z_delta;
}
transformed parameters {
  vector[K] sigma = sigma_fluent + sigma_diff;
  vector[K] sigma_disfluent = sigma + sigma_diff;
  vector[K] theta = inv_logit(alpha);
}
model {
  vector[N] r = x - beta[cell] - sd_writer * z_writer[writer] - sd_item * z_item[item];
  vector[K * W] logits = alpha[cell_of];
  vector[K * W] deltas = delta[cell_of];
  if (C > 0) r -= covariates * b;
  if (has_lag) r -= (phi[1] + sd_phi[1] * z_phi[writer]) .* lag;
  if (own_theta) logits += sd_alpha[1] * z_alpha;
  if (own_delta) deltas .*= exp(sd_delta[1] * z_delta);

  beta ~ normal(5, sqrt(5)); delta ~ normal(0, 1); alpha ~ normal(0, 1);
  sigma ~ cauchy(0, 2.5); sigma_diff ~ normal(0, 1);
  sd_writer ~ normal(0, 2.5); sd_item ~ normal(0, 2.5);
  b ~ normal(0, coefficient_sd); phi ~ normal(0, 1);
  sd_phi ~ cauchy(0, 1); sd_alpha ~ cauchy(0, 1); sd_delta ~ normal(0, 1);
  z_writer ~ std_normal(); z_item ~ std_normal(); z_phi ~ std_normal();
  z_alpha ~ std_normal(); z_delta ~ std_normal();
  vector[K * W] fluent = log1m_inv_logit(logits) - log(sigma_fluent)[cell_of];
  vector[K * W] slow = log_inv_logit(logits) - log(sigma_disfluent)[cell_of];
  target += sum(log_sum_exp(fluent[group] - 0.5 * square(r ./ sigma_fluent[cell]),
                            slow[group] - 0.5 * square((r - deltas[group]) ./ sigma_disfluent[cell])));
}
