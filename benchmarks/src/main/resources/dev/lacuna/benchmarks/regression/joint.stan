// Lacuna's default regression on standardised data, with each missing value as a parameter.
// Either every covariate has missing values or none has; with none, the covariates need no model.
data {
  int n;
  int p;
  int logistic;
  matrix[n, p] x; // 0 where missing
  vector[n] y;
  int gaps;
  array[gaps] int gap_row;
  array[gaps] int gap_column;
}
transformed data {
  int q = gaps > 0 ? p : 0;
  array[n] int event;
  for (i in 1 : n) event[i] = y[i] > 0.5;
}
parameters {
  real intercept;
  vector[p] w;
  vector<lower=0>[1 - logistic] sigma;
  vector[(q * (q + 1)) %/% 2] b; // each covariate on a constant and those before it
  vector<lower=0>[q] s;
  vector[gaps] gap;
}
model {
  intercept ~ normal(0, 2.5);
  w ~ normal(0, 2.5);
  sigma ~ exponential(1);
  if (gaps > 0) {
    matrix[n, p] filled = x;
    matrix[p, p] root = rep_matrix(0, p, p);
    row_vector[p] shift;
    int at = 1;
    for (g in 1 : gaps) filled[gap_row[g], gap_column[g]] = gap[g];
    for (j in 1 : p) {
      shift[j] = b[at] / s[j];
      for (i in 1 : (j - 1)) root[i, j] = -b[at + i] / s[j];
      root[j, j] = 1 / s[j];
      at += j;
    }
    b ~ std_normal();
    target += -sum(s + 0.025 ./ square(s));
    target += -n * sum(log(s)) - 0.5 * dot_self(to_vector(filled * root - rep_matrix(shift, n)));
    if (logistic) event ~ bernoulli_logit_glm(filled, intercept, w);
    else y ~ normal_id_glm(filled, intercept, w, sigma[1]);
  } else {
    if (logistic) event ~ bernoulli_logit_glm(x, intercept, w);
    else y ~ normal_id_glm(x, intercept, w, sigma[1]);
  }
}
