/** Each work by the name that the text cites it by. */
const REFERENCES = {
  "Batchelder & Riefer, 1999":
    "Batchelder, W. H., & Riefer, D. M. (1999). Theoretical and empirical review of multinomial process tree modeling. *Psychonomic Bulletin & Review, 6*, 57–86.",
  "Del Moral et al., 2006":
    "Del Moral, P., Doucet, A., & Jasra, A. (2006). Sequential Monte Carlo samplers. *Journal of the Royal Statistical Society: Series B, 68*(3), 411–436.",
  "Fusaroli, n.d.":
    "Fusaroli, R. (n.d.). *Advanced cognitive modeling*. https://github.com/fusaroli/AdvancedCognitiveModeling2023",
  "Hoffman & Gelman, 2014":
    "Hoffman, M. D., & Gelman, A. (2014). The No-U-Turn sampler: Adaptively setting path lengths in Hamiltonian Monte Carlo. *Journal of Machine Learning Research, 15*, 1593–1623.",
  "Kallioinen et al., 2024":
    "Kallioinen, N., Paananen, T., Bürkner, P.-C., & Vehtari, A. (2024). Detecting and diagnosing prior and likelihood sensitivity with power-scaling. *Statistics and Computing, 34*, 57.",
  "Kruschke, 1993":
    "Kruschke, J. K. (1993). Human category learning: Implications for backpropagation models. *Connection Science, 5*, 3–36.",
  "Lemos et al., 2023":
    "Lemos, P., Coogan, A., Hezaveh, Y., & Perreault-Levasseur, L. (2023). Sampling-based accuracy testing of posterior estimators for general inference. *International Conference on Machine Learning*. arXiv:2302.03026",
  "Papamakarios & Murray, 2016":
    "Papamakarios, G., & Murray, I. (2016). Fast ε-free inference of simulation models with Bayesian conditional density estimation. *Advances in Neural Information Processing Systems, 29*.",
  "Radev et al., 2021":
    "Radev, S. T., D'Alessandro, M., Mertens, U. K., Voss, A., Köthe, U., & Bürkner, P.-C. (2021). Amortized Bayesian model comparison with evidential deep learning. *IEEE Transactions on Neural Networks and Learning Systems*. https://doi.org/10.1109/TNNLS.2021.3124052",
  "Rigoux et al., 2014":
    "Rigoux, L., Stephan, K. E., Friston, K. J., & Daunizeau, J. (2014). Bayesian model selection for group studies, revisited. *NeuroImage, 84*, 971–985.",
  "Säilynoja et al., 2022":
    "Säilynoja, T., Bürkner, P.-C., & Vehtari, A. (2022). Graphical test for discrete uniformity and its applications in goodness-of-fit evaluation and multiple sample comparison. *Statistics and Computing, 32*(2), 32.",
  "Schad et al., 2021":
    "Schad, D. J., Betancourt, M., & Vasishth, S. (2021). Toward a principled Bayesian workflow in cognitive science. *Psychological Methods, 26*(1), 103–126.",
  "Talts et al., 2018":
    "Talts, S., Betancourt, M., Simpson, D., Vehtari, A., & Gelman, A. (2018). *Validating Bayesian inference algorithms with simulation-based calibration*. arXiv:1804.06788",
  "Vehtari et al., 2017":
    "Vehtari, A., Gelman, A., & Gabry, J. (2017). Practical Bayesian model evaluation using leave-one-out cross-validation and WAIC. *Statistics and Computing, 27*(5), 1413–1432.",
  "Vehtari et al., 2021":
    "Vehtari, A., Gelman, A., Simpson, D., Carpenter, B., & Bürkner, P.-C. (2021). Rank-normalization, folding, and localization: An improved R-hat for assessing convergence of MCMC. *Bayesian Analysis, 16*(2), 667–718.",
};

export function cite(...works: (keyof typeof REFERENCES)[]): string {
  return `(${works.join("; ")})`;
}

/** The full entries of the works that a text cites, in alphabetical order. */
export function referencesIn(text: string): string[] {
  return Object.entries(REFERENCES).flatMap(([work, entry]) => (text.includes(work) ? [entry] : []));
}
